import { readLatestNews, readNewsItem } from '../../store/news.ts';
import { ANYONE } from '../callers.ts';
import { endpoint } from '../endpoint.ts';
import { newsItemSchema, showNewsItem } from '../news-items.ts';
import { pageQuery, pageSchema, readPage } from '../paging.ts';
import { fieldProblem } from '../problems.ts';
import { idParams } from '../values.ts';

export const listNews = endpoint({
  method: 'get',
  path: '/news',
  roles: ANYONE,
  summary: 'The news, latest first',
  query: pageQuery,
  answer: pageSchema(newsItemSchema),

  handle: ({ db, query }) =>
    readPage(query, async ({ limit, offset }) => (await readLatestNews(db, limit, offset)).map(showNewsItem)),
});

export const getNewsItem = endpoint({
  method: 'get',
  path: '/news/{id}',
  roles: ANYONE,
  summary: 'One item of news',
  params: idParams,
  answer: newsItemSchema,
  refusals: { 404: 'There is no such item' },

  async handle({ db, params }) {
    const item = await readNewsItem(db, params.id);
    if (!item) throw fieldProblem(404, 'id', 'There is no such item of news.');
    return showNewsItem(item);
  },
});
