import type { GeoTIFFImage } from 'geotiff';
import { fromCentre, rasterToDem, type Affine } from '../dem.ts';

const PIXEL_IS_POINT = 2;

/** Builds the transform from the raw tags, because the library's helpers lose rotation and south-up grids. */
export async function readTiffAffine(image: GeoTIFFImage): Promise<Affine | undefined> {
  const tags = image.getFileDirectory();
  const matrix = await tags.loadValue('ModelTransformation');
  const scale = await tags.loadValue('ModelPixelScale');
  const tiePoint = await tags.loadValue('ModelTiepoint');

  let affine: Affine;
  if (matrix) {
    affine = {
      corner: { x: matrix[3], y: matrix[7] },
      columnStep: { x: matrix[0], y: matrix[4] },
      rowStep: { x: matrix[1], y: matrix[5] },
    };
  } else if (scale && tiePoint) {
    const [column, row, , x, y] = tiePoint;
    const tied = { corner: { x, y }, columnStep: { x: scale[0], y: 0 }, rowStep: { x: 0, y: -scale[1] } };
    affine = { ...tied, corner: rasterToDem(tied, -column, -row) };
  } else {
    return undefined;
  }
  const namesCentres = image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT;
  return namesCentres ? fromCentre(affine) : affine;
}
