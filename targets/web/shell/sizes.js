import { language } from "../view/common/i18n.js";

const UNITS = ["kilobyte", "megabyte", "gigabyte"];

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** 12 kB, 3.4 MB. @param {number} bytes */
export function fileSize(bytes) {
  const step = bytes < 999500 ? 0 : bytes < 999500000 ? 1 : 2;
  const value = step === 0 ? Math.ceil(bytes / 1000) : bytes / 1000 ** (step + 1);
  const maximumFractionDigits = value < 100 ? 1 : 0;
  const key = [language(), step, maximumFractionDigits].join();
  const format = formats.get(key) ?? new Intl.NumberFormat(language(), { style: "unit", unit: UNITS[step], maximumFractionDigits });
  formats.set(key, format);
  return format.format(value);
}
