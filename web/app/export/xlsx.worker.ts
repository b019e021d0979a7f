import { expose } from "comlink";
import { XlsxWriter } from "../../common/spreadsheet/write-xlsx.ts";

expose(new XlsxWriter());
