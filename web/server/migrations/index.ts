import type { Migrations } from "../platform/db/schema-builder.ts";
import { accounts } from "./accounts.ts";
import { activitySubjects } from "./activity-subjects.ts";
import { assetAliases } from "./asset-aliases.ts";
import { assetDetails } from "./asset-details.ts";
import { assetVersions } from "./asset-versions.ts";
import { assets } from "./assets.ts";
import { attachments } from "./attachments.ts";
import { awayAssets } from "./away-assets.ts";
import { books } from "./books.ts";
import { bulkEdits } from "./bulk-edits.ts";
import { bulkMail } from "./bulk-mail.ts";
import { countNotes } from "./count-notes.ts";
import { currency } from "./currency.ts";
import { due } from "./due.ts";
import { endingSignIns } from "./ending-sign-ins.ts";
import { fieldChoices } from "./field-choices.ts";
import { fieldParameters } from "./field-parameters.ts";
import { finalRepairCosts } from "./final-repair-costs.ts";
import { fontStyles } from "./font-styles.ts";
import { fonts } from "./fonts.ts";
import { holderMoves } from "./holder-moves.ts";
import { importMemories } from "./import-memories.ts";
import { importNotes } from "./import-notes.ts";
import { imports } from "./imports.ts";
import { inventory } from "./inventory.ts";
import { inventoryEvidence } from "./inventory-evidence.ts";
import { inventoryNames } from "./inventory-names.ts";
import { jobFields } from "./job-fields.ts";
import { leastAccess } from "./least-access.ts";
import { leavers } from "./leavers.ts";
import { lifeCycle } from "./life-cycle.ts";
import { longWrites } from "./long-writes.ts";
import { messages } from "./messages.ts";
import { myAssets } from "./my-assets.ts";
import { organization } from "./organization.ts";
import { personalLinks } from "./personal-links.ts";
import { phoneNames } from "./phone-names.ts";
import { pictures } from "./pictures.ts";
import { places } from "./places.ts";
import { printedLabels } from "./printed-labels.ts";
import { printing } from "./printing.ts";
import { requestKeys } from "./request-keys.ts";
import { requests } from "./requests.ts";
import { safeAccounts } from "./safe-accounts.ts";
import { sealedSecrets } from "./sealed-secrets.ts";
import { search } from "./search.ts";
import { sharedPrinters } from "./shared-printers.ts";
import { signIn } from "./sign-in.ts";
import { slips } from "./slips.ts";
import { staffContacts } from "./staff-contacts.ts";
import { staffImports } from "./staff-imports.ts";
import { successors } from "./successors.ts";
import { tagWrites } from "./tag-writes.ts";
import { templates } from "./templates.ts";
import { timeZones } from "./time-zones.ts";
import { transactions } from "./transactions.ts";
import { unknownLabels } from "./unknown-labels.ts";
import { uploads } from "./uploads.ts";
import { views } from "./views.ts";

/** Applied in this order and recorded by name. One that has been released is never changed: add another. */
export const MIGRATIONS: Migrations = {
  accounts,
  organization,
  assets,
  fonts,
  imports,
  templates,
  printing,
  pictures,
  transactions,
  inventory,
  requestKeys,
  timeZones,
  lifeCycle,
  slips,
  activitySubjects,
  assetAliases,
  inventoryEvidence,
  inventoryNames,
  leavers,
  unknownLabels,
  fieldChoices,
  fontStyles,
  uploads,
  currency,
  importNotes,
  staffContacts,
  importMemories,
  staffImports,
  leastAccess,
  books,
  jobFields,
  phoneNames,
  safeAccounts,
  assetDetails,
  bulkEdits,
  places,
  attachments,
  longWrites,
  search,
  finalRepairCosts,
  countNotes,
  assetVersions,
  views,
  fieldParameters,
  holderMoves,
  successors,
  tagWrites,
  sharedPrinters,
  printedLabels,
  messages,
  personalLinks,
  signIn,
  due,
  myAssets,
  requests,
  awayAssets,
  sealedSecrets,
  bulkMail,
  endingSignIns,
};
