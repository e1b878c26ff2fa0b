/** Objects are found by this name, so a different one would be another, empty planet. */
export const PLANET_NAME = 'ring';
