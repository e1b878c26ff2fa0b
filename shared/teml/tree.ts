/** What a page is made of. The parser gives these and the builder takes them. */
export type TemlNode = Text | LineBreak | Tab | Colour | Image | NumberItem | Container;
export type Container = Centre | Link | Frame | Group;

export interface Text {
  kind: 'text';
  text: string;
}

export interface LineBreak {
  kind: 'break';
}

export interface Tab {
  kind: 'tab';
  x: number;
}

/** Colours all the text that follows it. */
export interface Colour {
  kind: 'colour';
  red: number;
  green: number;
  blue: number;
}

export interface Image {
  kind: 'image';
  name: string;
}

/** A selector of one number, which the console posts as `element`. */
export interface NumberItem {
  kind: 'number';
  group: string;
  element: string;
  min: number;
  max: number;
  value: number;
}

export interface Centre {
  kind: 'centre';
  children: TemlNode[];
}

export interface Link {
  kind: 'link';
  target: string;
  children: TemlNode[];
}

export interface Frame {
  kind: 'frame';
  left: number;
  top: number;
  right: number;
  bottom: number;
  children: TemlNode[];
}

/** A form. Its items know it by `id`, and the console posts it as `form`. */
export interface Group {
  kind: 'group';
  id: string;
  form: string;
  children: TemlNode[];
}

export const CONTAINER_TAGS: Record<Container['kind'], string> = {
  centre: 'CENTER',
  link: 'LINK',
  frame: 'FRAME',
  group: 'GROUP',
};

export function isContainer(node: TemlNode): node is Container {
  return 'children' in node;
}

/** The names of the pages and images that these nodes lead to. */
export function referencesOf(nodes: readonly TemlNode[]): string[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'image') return [node.name];
    if (node.kind === 'link') return [node.target, ...referencesOf(node.children)];
    return isContainer(node) ? referencesOf(node.children) : [];
  });
}
