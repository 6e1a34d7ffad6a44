package dev.samovar.expression;

/** What is written between or around values, rather than as a function. */
enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    NEGATE("-"),
    CONCAT("||"),
    EQUAL("="),
    UNEQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    SAME("is not distinct from"),
    BETWEEN("between"),
    IN("in"),
    LIKE("like"),
    IS_NULL("is null"),
    NOT("not"),
    AND("and"),
    OR("or"),
    CASE("case"),
    /** A {@code case} whose first operand is compared with each {@code when}. */
    CASE_OF("case of");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String toString() {
        return symbol;
    }
}
