// The schema that drizzle-kit pushes. With CHANGED set, it is the next version.
import { relations, sql } from 'drizzle-orm';
import * as core from 'drizzle-orm/pg-core';

const { check, index, integer, jsonb, numeric, pgEnum, pgTable, serial, text, timestamp, uuid, varchar } = core;
const changed = process.env.CHANGED !== undefined;

export const rank = pgEnum('rank', ['reader', 'editor', ...(changed ? ['owner'] : [])]);

export const users = pgTable('users', {
  id: serial().primaryKey(),
  email: varchar({ length: 80 }).notNull().unique(),
  rank: rank().default('reader'),
  token: uuid().defaultRandom(),
  joined: timestamp({ withTimezone: true }).defaultNow(),
});

export const posts = pgTable(
  'posts',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    author: integer().references(() => users.id, { onDelete: 'cascade' }),
    title: changed ? text().notNull() : text(),
    tags: text().array(),
    price: numeric({ precision: 6, scale: 2 }),
    ...(changed && { extra: jsonb().default({}) }),
  },
  (table) => [index('by_author').on(table.author, table.id.desc()), check('priced', sql`${table.price} >= 0.5`)],
);

export const ofUsers = relations(users, ({ many }) => ({ posts: many(posts) }));
export const ofPosts = relations(posts, ({ one }) => ({
  user: one(users, { fields: [posts.author], references: [users.id] }),
}));
