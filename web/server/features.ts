import { importFinished, importUndone } from "../common/import/webhook.ts";
import { requestChanged } from "../common/requests/api.ts";
import { accounts } from "./features/accounts/index.ts";
import { activity } from "./features/activity/index.ts";
import { assetAttachments } from "./features/assets/attachments.ts";
import { holdings } from "./features/assets/holdings.ts";
import { assets } from "./features/assets/index.ts";
import { withLabelChecks } from "./features/assets/labels/checks.ts";
import { assetChangeEvent } from "./features/assets/webhook.ts";
import { attachments } from "./features/attachments/index.ts";
import { backups } from "./features/backups/index.ts";
import { books } from "./features/books/index.ts";
import { classifications } from "./features/classifications/index.ts";
import { dashboard } from "./features/dashboard/index.ts";
import { drivers } from "./features/drivers/index.ts";
import { due } from "./features/due/index.ts";
import { dueAttachments } from "./features/due/records.ts";
import { dueReminders } from "./features/due/reminders.ts";
import { exporting } from "./features/export/index.ts";
import { fonts } from "./features/fonts/index.ts";
import { imports } from "./features/import/index.ts";
import { inventory } from "./features/inventory/index.ts";
import { countNotes, notePhotos } from "./features/inventory/notes.ts";
import { messages } from "./features/messages/index.ts";
import { faultPhotos } from "./features/my/faults.ts";
import { my } from "./features/my/index.ts";
import { myReminders } from "./features/my/reminders.ts";
import { organization } from "./features/organization/index.ts";
import { linkInMail } from "./features/organization/personal-links.ts";
import { people } from "./features/people/index.ts";
import { places } from "./features/places/index.ts";
import { printing } from "./features/printing/index.ts";
import { requestAttachments } from "./features/requests/attachments.ts";
import { requests } from "./features/requests/index.ts";
import { approvalReminders } from "./features/requests/reminders.ts";
import { roles } from "./features/roles/index.ts";
import { shop } from "./features/shop/index.ts";
import { signIn } from "./features/sign-in/index.ts";
import { site } from "./features/site/index.ts";
import { subUsers } from "./features/sub-users/index.ts";
import { templates } from "./features/templates/index.ts";
import { tokens } from "./features/tokens/index.ts";
import { operationAttachments } from "./features/transactions/attachments.ts";
import { transactions } from "./features/transactions/index.ts";
import { views } from "./features/views/index.ts";
import { uploads } from "./platform/files/uploads.ts";
import type { Feature } from "./platform/http/route.ts";

/** Where a feature needs something of one above it, it is given that here. */
export const FEATURES: readonly Feature[] = [
  site,
  uploads,
  accounts,
  organization(holdings),
  roles,
  subUsers,
  tokens,
  activity,
  messages({
    events: [assetChangeEvent, importFinished, importUndone, requestChanged],
    reminders: [dueReminders, myReminders, approvalReminders],
    personalLink: linkInMail,
  }),
  shop,
  assets,
  classifications,
  transactions,
  places,
  attachments({
    asset: assetAttachments,
    operation: operationAttachments,
    scan: notePhotos,
    due: dueAttachments,
    fault: faultPhotos,
    request: requestAttachments,
  }),
  views,
  due,
  dashboard,
  fonts,
  imports,
  exporting,
  templates,
  printing,
  inventory,
  countNotes,
  drivers,
  books,
  people,
  my,
  requests,
  signIn,
  backups,
];

export const ROUTES = FEATURES.flatMap((feature) => feature.routes).map(withLabelChecks);
