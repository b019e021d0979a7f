import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { chooseSource, listChoices } from "../../web/common/printing/choices.ts";
import { deleteTemplate, saveTemplate } from "../../web/common/templates/api.ts";
import { onBothDatabases } from "../support/databases.ts";
import { bound, STANDARD, wdfx } from "../support/print-jobs.ts";

const DRAFT = { templateName: "铭牌", templateContent: wdfx(bound("Text", "出厂编号", 3)) };
const choice = ({ templateID }, source, seen = null) => ({ templateID, column: "出厂编号", source, seen });
const sources = async (user, { templateID }) =>
  (await user.call(listChoices, { templateID })).choices.map(({ source }) => source);

onBothDatabases("the sources of a template's fields", (server) => {
  test("are chosen by one who only prints, and follow the template's edits, copies and deletion", async () => {
    const admin = await server.newCompany();
    const clerk = await admin.addSubUser({ permissions: [Permission.printLabels] });
    const template = await admin.call(saveTemplate, DRAFT);
    await clerk.call(chooseSource, choice(template, "parameter:SN"));
    // A choice is no new version, so it cannot conflict with a designer's save.
    const edited = await admin.call(saveTemplate, { ...template, ...DRAFT });
    expect([edited.templateVersion, await sources(admin, edited)]).toEqual([2, ["parameter:SN"]]);

    const copy = await admin.call(saveTemplate, { ...DRAFT, copyOf: template.templateID });
    await clerk.call(chooseSource, choice(template, "blank", "parameter:SN"));
    await admin.call(deleteTemplate, edited);
    expect((await clerk.send(chooseSource, choice(template, "blank"))).http).toBe(404);
    expect(await sources(clerk, copy)).toEqual(["parameter:SN"]);
    expect(await admin.scope.select("fieldChoices").select("templateId").execute()).toEqual([
      { templateId: copy.templateID },
    ]);
  });

  test("of two different choices at once the second is refused, and two equal ones agree", async () => {
    const admin = await server.newCompany();
    const clerk = await admin.addSubUser({ permissions: [Permission.printLabels] });
    const answers = await Promise.all([
      admin.send(chooseSource, choice(STANDARD, "blank")),
      clerk.send(chooseSource, choice(STANDARD, "field:epc")),
    ]);
    const [saved, refused] = answers.sort((a, b) => a.http - b.http);
    expect([saved.http, refused.error]).toEqual([200, "staleChoice"]);
    expect(refused.message).toContain(saved.resultInfo.chosenBy);
    expect(await clerk.call(chooseSource, choice(STANDARD, saved.resultInfo.source))).toEqual(saved.resultInfo);
    expect((await clerk.send(chooseSource, choice(STANDARD, "field:nothing"))).http).toBe(400);
  });

  test("stay within the company, also for a general template and through a copy", async () => {
    const admin = await server.newCompany();
    const stranger = await server.newCompany();
    await admin.call(chooseSource, choice(STANDARD, "blank"));
    const copy = await stranger.call(saveTemplate, { ...DRAFT, copyOf: STANDARD.templateID });
    expect([await sources(admin, STANDARD), await sources(stranger, STANDARD)]).toEqual([["blank"], []]);
    expect(await sources(stranger, copy)).toEqual([]);
  });
});
