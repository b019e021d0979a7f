// The limits on what a request or a file may ask of the server. A test keeps the table in docs/limits.md equal to this,
// and asks for a case in tests/bench/abuse on both sides of each.

export const KILOBYTE = 1024;
export const MEGABYTE = 1024 * KILOBYTE;

export const LIMITS = {
  /** Of a call that needs no login. */
  publicBodyBytes: 16 * KILOBYTE,
  bodyBytes: MEGABYTE,
  /** Of a call that takes a selection of assets. */
  selectionBodyBytes: 8 * MEGABYTE,
  jsonValues: 500_000,
  /** Objects, lists and named fields together. They cost far more to read than numbers do. */
  jsonFields: 20_000,
  jsonDepth: 32,
  ids: 200_000,
  /** Of a page of a list, and of any list in a request but one of ids. */
  listLength: 5000,
  /** Of a pasted list of codes. */
  pastedCharacters: 100_000,
  parameterFilters: 20,

  /** Without a byte in either direction, while the server waits for the client. */
  stallSeconds: 30,
  /** For the whole of a request to arrive. */
  arrivalSeconds: 600,
  shutdownSeconds: 10,

  /** Of one company's files, behind the one that is being worked on. */
  waitingFiles: 20,
  base64Bytes: 5 * MEGABYTE,

  defaultImportBytes: 2 * MEGABYTE,
  /** What the admin can raise the company's own limit to. */
  importBytes: 50 * MEGABYTE,
  importSeconds: 80,
  importMemoryBytes: 500 * MEGABYTE,
  sheets: 1000,
  sheetRows: 1_048_576,
  sheetColumns: 1000,
  sheetCells: 30_000_000,
  /** A text that many cells share counts for each of them. */
  sheetCharacters: 100_000_000,
  /** A workbook may unpack to so many times its size, or to `unpackedBytes` if that is more. Real ones reach 40. */
  unpackedRatio: 100,
  unpackedBytes: 32 * MEGABYTE,
  /** Of an .xlsb, which is unpacked whole. */
  wholeWorkbookBytes: 100 * MEGABYTE,
  /** Of the XML of one row, or of one text. */
  sheetElementBytes: 16 * MEGABYTE,
  piecesOfRow: 1000,
  /** That the splitting of quantities adds to one import. */
  splitAssets: 200_000,
  /** Of one staff sheet, which is saved in one transaction. */
  staffSheetPeople: 20_000,
  /** The stored people whom it changes. Each gets an entry in the log. */
  staffSheetChanges: 5000,
  /** The people, departments and categories that one import adds in its last transaction. */
  importedNames: 50_000,

  /** Of a JPEG or PNG that can be decoded line by line. */
  picturePixels: 100_000_000,
  /** Of any other picture, which is held whole. */
  wholePicturePixels: 25_000_000,
  pictureSide: 20_000,
  fontBytes: 30 * MEGABYTE,
  fonts: 40,
  attachmentBytes: 20 * MEGABYTE,
  /** Of one asset or operation. */
  attachments: 50,
  /** That one call attaches files to. */
  attachmentOwners: 1000,
  /** Of all of a company's attachments. A file that many assets share counts once. */
  companyAttachmentBytes: 20_000 * MEGABYTE,
  /** A user's uploads that are not attached to anything yet. The oldest make room. */
  looseAttachments: 200,
  templateBytes: 16 * MEGABYTE,
  /** For reading one picture, font or template. */
  fileSeconds: 20,
  fileMemoryBytes: 400 * MEGABYTE,

  parameters: 200,
  parameterCharacters: 4000,
  /** Of one asset's parameters together, as JSON in UTF-8. */
  parameterBytes: 16 * KILOBYTE,
  copies: 1000,
  /** Of an asset and its parts, the asset's own level included. */
  partDepth: 5,
  /** Of one asset, on all levels together. */
  parts: 500,
  transactionAssets: 20_000,
  /** Of the parameters and remarks of one transaction's assets, which are all held until it is saved. */
  transactionCharacters: 50_000_000,
  /** An approval carries them out in its own transaction. */
  requestAssets: 1000,
  /** Of one person, waiting or booked. */
  openRequests: 100,
  bulkAssets: 10_000,
  /** Of the parameters and remarks of one bulk edit's assets, before and after it. */
  bulkCharacters: 10_000_000,
  departments: 10_000,
  departmentDepth: 20,
  placeDepth: 8,
  /** That one renaming, move, merge or deletion changes. */
  placesAtOnce: 10_000,
  /** Of one user's own views of the asset list, and of the company's shared ones. */
  views: 100,
  viewBytes: 16 * KILOBYTE,
  /** Of recurring tasks, in one company. */
  plans: 10_000,
  /** Of one asset's own, or of one category. */
  plansOfOne: 10,
  /** That one call records as done. */
  tasksAtOnce: 1000,
  printAssets: 200_000,
  printLabels: 1_000_000,
  /** Of a job that writes RFID tags. Its EPCs are taken in one transaction, and all its tags fit one report. */
  tagAssets: 4000,
  sharedPrinters: 50,
  /** Of one shared printer. */
  queuedJobs: 100,
  /** Of one company: its e-mail, its robots and its webhooks. */
  channels: 20,
  /** For another server's whole answer, at an address that a company has entered. */
  outsideSeconds: 20,
  outsideAnswerBytes: MEGABYTE,
  scans: 500,
  signaturePoints: 2000,
  faultPhotoBytes: 5 * MEGABYTE,
  faultPhotos: 5,
  /** Of one person. */
  openFaults: 20,
  /** About 200 sheets. More would hold the browser up for minutes. */
  printedReportRows: 5000,
} as const;

/** A limit in bytes as messages and the manual write it. */
export function sizeText(bytes: number): string {
  return bytes < MEGABYTE
    ? `${Math.round(bytes / KILOBYTE)} kB`
    : `${Math.round(bytes / MEGABYTE).toLocaleString("en")} MB`;
}
