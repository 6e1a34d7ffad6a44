package dev.samovar.expression;

/** Functions that choose among values. They evaluate an argument only for the rows that need it. */
final class NullFunctions {
    private NullFunctions() {}

    @Usage(
            takes = "value, …",
            does = "The first value that is not null.",
            example = "coalesce(null, 'b', 'c')",
            gives = "b")
    static Expression coalesce(Arguments values) {
        return Choice.firstPresent(values.from(0), false, values.scope());
    }
}
