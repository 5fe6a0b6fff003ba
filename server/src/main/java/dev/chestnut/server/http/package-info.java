/** What every interface of the server shares: who is calling, how much they may ask, JSON and errors. */
package dev.chestnut.server.http;
