// Numbers and messages as people read them.
/** A string is a decimal cost, which is shown as it was written. */
export function number(value: number | bigint | string): string {
  return typeof value === "string" ? value : value.toLocaleString("en");
}

/** For a count that may have thousands of digits. */
export function roughly(value: bigint): string {
  const digits = String(value);
  if (digits.length <= 15) return number(value);
  return `about ${digits.slice(0, 1)}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

export function counted(value: number | bigint, noun: string): string {
  return `${number(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
}

export function duration(seconds: number): string {
  const units: [string, number][] = [
    ["years", 31_557_600],
    ["days", 86_400],
    ["h", 3600],
    ["s", 1],
  ];
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? ["ms", 0.001];
  const notation = seconds / size >= 1e6 ? "scientific" : "standard";
  return `${(seconds / size).toLocaleString("en", { maximumSignificantDigits: 3, notation })} ${unit}`;
}

/** The library's messages begin in lower case and have no full stop. */
export function sentence(original: string): string {
  const message = inPageTerms(original);
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/** Has a message name the page's controls in place of the package's fields. */
function inPageTerms(message: string): string {
  return message
    .replace(/\bformat: "(\w+)"/g, "Format “$1”")
    .replace(/\bcostColumn: "(.*?)"/g, "Cost column “$1”")
    .replace(/\bcostColumn\b/g, "Cost column");
}
