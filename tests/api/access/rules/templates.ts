import { Permission } from "../../../../web/common/api/permissions.ts";
import { chooseSource, listChoices } from "../../../../web/common/printing/choices.ts";
import * as templates from "../../../../web/common/templates/api.ts";
import { STANDARD, wdfx } from "../../../support/print-jobs.ts";
import { ANYONE, rule } from "../rule.ts";

const needs = [Permission.designLabels];
const outsider = "allowed";

async function own({ admin, shared }) {
  const { templateID, templateVersion } = await admin.call(templates.saveTemplate, {
    templateName: shared("template"),
    templateContent: wdfx(""),
  });
  return { templateID, templateVersion };
}
const draft = ({ unique }) => ({ templateName: unique(), templateContent: wdfx("") });

export const rules = [
  rule(templates.listTemplates, { needs: "user", ...ANYONE, input: (world) => own(world).then(() => ({})) }),
  rule(templates.readTemplate, { needs: "user", ...ANYONE, input: () => ({ templateID: STANDARD.templateID }) }),
  rule(templates.readTemplate, { needs: "user", by: "admin", outsider, input: own }),
  rule(templates.listTemplateVersions, { needs, outsider, input: own }),
  rule(templates.saveTemplate, { needs, ...ANYONE, input: draft }),
  rule(templates.saveTemplate, {
    needs,
    outsider,
    input: async (world) => ({ ...(await own(world)), ...draft(world) }),
  }),
  rule(listChoices, { needs: "user", ...ANYONE, input: () => ({ templateID: STANDARD.templateID }) }),
  rule(listChoices, { needs: "user", by: "admin", outsider, input: own }),
  rule(chooseSource, {
    needs: [Permission.printLabels, Permission.designLabels],
    outsider,
    input: async (world) => ({ ...(await own(world)), column: "SN", source: "blank", seen: null }),
  }),
  rule(templates.deleteTemplate, { needs, outsider, input: own }),
];
