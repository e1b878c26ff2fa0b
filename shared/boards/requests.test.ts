import { expect, test } from 'vitest';
import { parseRequest, splitRequests } from './requests.ts';

test('a NUL or a line ending ends a request', () => {
  expect(splitRequests('FRQ#A\0\0FRQ#B\r\nFRQ#C\nFRQ#')).toEqual({
    ended: ['FRQ#A', 'FRQ#B', 'FRQ#C'],
    rest: 'FRQ#',
  });
});

test('so does the start of the next', () => {
  expect(splitRequests('FRQ#A.PNGFRQ#B.PNG')).toEqual({ ended: ['FRQ#A.PNG'], rest: 'FRQ#B.PNG' });
});

test.each([
  ['FRQ#A_HOME_E.TEML', { kind: 'file', name: 'A_HOME_E.TEML' }],
  ['frq#a.png# ', { kind: 'file', name: 'a.png' }],
  ['FRQ#', { kind: 'file', name: '' }],
  ['PST#Ann#VOTE#N#1a', { kind: 'post', form: 'VOTE', element: 'N', value: 26 }],
  ['PST#No#1#VOTE#N#0x00000010#', { kind: 'post', form: 'VOTE', element: 'N', value: 16 }],
  ['PST#Ann#VOTE#N#2z', { kind: 'post', form: 'VOTE', element: 'N', value: undefined }],
  ['PST#Ann#VOTE', { kind: 'post', form: 'VOTE', element: '', value: undefined }],
  ['FRQ', undefined],
  ['SU:Ann:', undefined],
])('reads %s', (text, request) => {
  expect(parseRequest(text)).toEqual(request);
});
