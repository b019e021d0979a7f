import { CHANNEL_ACCESS } from "../../common/messages/access.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/messages",
    title: { zh: "消息", en: "Messages" },
    access: "user",
    load: () => import("./InboxPage.tsx"),
  },
  {
    path: "/permission/channels",
    title: { zh: "消息与提醒", en: "Notifications" },
    access: CHANNEL_ACCESS,
    load: () => import("./ChannelsPage.tsx"),
    menu: { group: "organization", order: 35, access: "admin" },
  },
  {
    path: "/permission/channels/:id",
    title: { zh: "发送记录", en: "Delivery log" },
    access: CHANNEL_ACCESS,
    load: () => import("./LogPage.tsx"),
  },
];
