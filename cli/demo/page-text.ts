import { parsePage } from '../../shared/teml/parser.ts';
import { isContainer, type TemlNode } from '../../shared/teml/tree.ts';

/** A page is 360 units wide, and holds about 36 characters. */
const UNITS_PER_CHARACTER = 10;

/** A TEML page as lines of plain text, with links in brackets and no images. */
export function pageText(source: string): string[] {
  const lines = write(parsePage(source).nodes, '').split('\n');
  return lines.map((line) => line.trimEnd()).filter((line) => line !== '');
}

function write(nodes: readonly TemlNode[], before: string): string {
  return nodes.reduce((text, node) => {
    if (node.kind === 'text') return text + node.text.replaceAll('\n', '');
    if (node.kind === 'break') return `${text}\n`;
    if (node.kind === 'tab') return text.padEnd(text.lastIndexOf('\n') + 1 + node.x / UNITS_PER_CHARACTER);
    if (node.kind === 'link') return `${write(node.children, `${text}[`)}]`;
    if (node.kind === 'centre') return `${write(node.children, text)}\n`;
    return isContainer(node) ? write(node.children, text) : text;
  }, before);
}
