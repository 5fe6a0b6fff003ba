/** Questions in a person's own words: a language model fills a plan, which is checked and written as GraphQL. */
package dev.chestnut.graphql.ask;
