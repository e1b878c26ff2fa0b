import { app } from './app.ts';
import gatewayProgram from './gateway.bin';
import { gatewayDownload } from './gateway-download.ts';

export { AttractionObject } from './objects/attraction-object.ts';
export { HasherObject } from './objects/hasher-object.ts';
export { PlanetObject } from './objects/planet-object.ts';

// Only the build makes the file, so nothing that a unit test imports may name it.
app.get('/gateway.cjs', () => gatewayDownload(gatewayProgram));

export default app;
