import { app } from './app.ts';

export { AttractionObject } from './objects/attraction-object.ts';
export { HasherObject } from './objects/hasher-object.ts';
export { PlanetObject } from './objects/planet-object.ts';

export default app;
