import type { ComponentProps, ReactElement } from "react";

interface HiddenFileInputProps extends Pick<ComponentProps<"input">, "ref" | "accept" | "multiple" | "capture"> {
  /** Gets at least one. */
  onFiles: (files: [File, ...File[]]) => unknown;
}

/** A button opens it, by a click on its `ref`. */
export function HiddenFileInput({ onFiles, ...input }: HiddenFileInputProps): ReactElement {
  function take(field: HTMLInputElement): void {
    const [first, ...others] = field.files ?? [];
    // Otherwise the same file could not be chosen again once it has been mended.
    field.value = "";
    if (first) onFiles([first, ...others]);
  }
  return <input {...input} hidden type="file" onChange={({ target }) => take(target)} />;
}

interface HiddenPhotoInputProps extends Pick<ComponentProps<"input">, "ref"> {
  onPhoto: (photo: File) => unknown;
}

/** Opens a phone's camera app, which needs no HTTPS. */
export function HiddenPhotoInput({ ref, onPhoto }: HiddenPhotoInputProps): ReactElement {
  return <HiddenFileInput ref={ref} accept="image/*" capture="environment" onFiles={([photo]) => onPhoto(photo)} />;
}
