package dev.samovar.kettle.steps;

import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The tokens of a formula, for a parser that takes them one at a time. */
final class Tokens {
    private static final int DEEPEST = 40;
    private static final int LONGEST = 20_000;

    private final List<String> tokens = new ArrayList<>();
    private int at;
    private int depth;

    /** Whatever the pattern does not match is a token of one character. */
    Tokens(String text, String pattern) {
        Refusal.when(text.length() > LONGEST, "a formula of more than 20,000 characters");
        Pattern.compile(pattern + "|\\S").matcher(text).results().forEach(found -> tokens.add(found.group()));
    }

    /** Empty at the end. */
    String peek() {
        return at < tokens.size() ? tokens.get(at) : "";
    }

    String next() {
        String token = peek();
        at++;
        return token;
    }

    boolean take(String token) {
        boolean found = peek().equals(token);
        at += found ? 1 : 0;
        return found;
    }

    void expect(String token) {
        if (!take(token)) {
            throw unexpected(peek());
        }
    }

    Refusal unexpected(String token) {
        return new Refusal("a formula cannot be translated", token.isEmpty() ? "it ends too soon" : token);
    }

    Value nested(Supplier<Value> parser) {
        Refusal.when(++depth > DEEPEST, "a formula nested more than " + DEEPEST + " deep");
        Value value = parser.get();
        Refusal.when(value.expr().text().length() > 5 * LONGEST, "a formula that grows past 100,000 characters");
        depth--;
        return value;
    }

    /** Operands with operators of one rank between them, from left to right. */
    Value chain(Supplier<Value> operand, String operators, Operation operation) {
        Value left = operand.get();
        while (peek().matches(operators)) {
            Value first = left;
            left = nested(() -> operation.apply(first, next(), operand.get()));
        }
        return left;
    }

    /** What an operator makes of its operands. */
    @FunctionalInterface
    interface Operation {
        Value apply(Value left, String operator, Value right);
    }

    /** The arguments of a call whose bracket is open. */
    List<Value> arguments(Supplier<Value> argument) {
        List<Value> arguments = new ArrayList<>();
        while (!take(")")) {
            if (!arguments.isEmpty() && !take(";")) {
                expect(",");
            }
            arguments.add(nested(argument));
        }
        return arguments;
    }
}
