// Files that the user opens.

export const FILE_BYTES = 16 << 20;

/** Unlike `File.text`, this heeds a byte order mark, so UTF-16 reads too. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });
}
