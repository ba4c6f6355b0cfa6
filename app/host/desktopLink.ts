/** The name under which the preload offers the link. It lies apart so that the preload loads no library. */
export const DESKTOP_LINK = 'footfallLink';
/** And the function that gives the path of a dropped file. */
export const DESKTOP_PATH_OF = 'footfallPathOf';
