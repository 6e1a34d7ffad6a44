package dev.samovar.expression;

/** What a function makes of a pattern among its arguments: made once if that is constant, and else as rows need it. */
@FunctionalInterface
interface Prepared<T> {
    T of(Row row, int argument);
}
