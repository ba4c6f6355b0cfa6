/** The name under which the preload offers the link. It lies apart so that the preload loads no library. */
export const DESKTOP_LINK = 'footfallLink';
