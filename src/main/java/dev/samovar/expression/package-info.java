/**
 * The expression language, and the date and number patterns that it shares with sources and targets.
 *
 * <p>Text is parsed into a {@code Formula} when a route is read, bound to a schema as an {@code
 * Expression}, and evaluated a column at a time.
 */
package dev.samovar.expression;
