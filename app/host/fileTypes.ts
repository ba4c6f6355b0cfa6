/** Endings of the files that hold a DEM, in lower case and without the dot. */
export const DEM_SUFFIXES = 'tif tiff asc xyz csv tsv txt png npy hgt lbl img cub'.split(' ');

export function suffixOf(path: string): string {
  return /\.([^.\\/]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}

export const PICTURE_SUFFIXES = ['tif', 'tiff', 'png', 'jpg', 'jpeg'];
