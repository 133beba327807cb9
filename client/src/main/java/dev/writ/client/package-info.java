/**
 * A Java client for Writ's HTTP API. Start at {@link dev.writ.client.WritClient}.
 *
 * <p>Requests and answers are immutable. Those that will gain members are classes without public
 * constructors, so that a new member breaks no caller. Members of an answer that this version does
 * not know are ignored, and stay in its {@link dev.writ.client.Answer#json()}.
 */
package dev.writ.client;
