import { fromLatin1 } from '../../../shared/latin1.ts';
import { checkPngHeader, sizeOfPng } from '../../../shared/teml/png.ts';
import type { TemlNode } from '../../../shared/teml/tree.ts';
import { boardRoutes } from '../../boards/routes.ts';
import type { Env } from '../../env.ts';
import type { ImageSizes, Size } from './layout.ts';
import { imagesIn } from './screen.tsx';

/** Asks as a gateway does for a console that nobody is logged in on. */
async function download(env: Env, name: string): Promise<Uint8Array> {
  const response = await boardRoutes.request(`/${encodeURIComponent(name)}`, {}, env);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readPage(env: Env, name: string): Promise<string> {
  return fromLatin1(await download(env, name));
}

export async function measureImages(env: Env, nodes: readonly TemlNode[]): Promise<ImageSizes> {
  const sizes = new Map<string, Size>();

  await Promise.all(
    imagesIn(nodes).map(async (name) => {
      const bytes = await download(env, name);
      if (checkPngHeader(bytes).length === 0) sizes.set(name, sizeOfPng(bytes));
    }),
  );
  return sizes;
}
