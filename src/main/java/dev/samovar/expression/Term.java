package dev.samovar.expression;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. Its text is the same for two terms only if they mean the same. */
sealed interface Term {
    /** A column, or a word such as a type's name where a function expects one. */
    record Name(String name) implements Term {
        @Override
        public String toString() {
            for (int i = 0; i < name.length(); i++) {
                char c = name.charAt(i);
                if (!Character.isLetter(c) && c != '_' && (i == 0 || !Character.isDigit(c))) {
                    return '"' + name.replace("\"", "\"\"") + '"';
                }
            }
            return name;
        }
    }

    record Parameter(String name) implements Term {
        @Override
        public String toString() {
            return ":" + name;
        }
    }

    /** Text, a number, a truth value or null. */
    record Value(@Nullable Object value) implements Term {
        @Override
        public String toString() {
            return value instanceof String text ? "'" + text.replace("'", "''") + "'" : String.valueOf(value);
        }
    }

    /** The argument of {@code count(*)}. */
    record Star() implements Term {
        @Override
        public String toString() {
            return "*";
        }
    }

    record Call(String name, List<Term> arguments, boolean distinct) implements Term {
        Call(String name, Term... arguments) {
            this(name, List.of(arguments), false);
        }

        @Override
        public String toString() {
            StringJoiner text = new StringJoiner(", ", name + (distinct ? "(distinct " : "("), ")");
            for (Term argument : arguments) {
                text.add(argument.toString());
            }
            return text.toString();
        }
    }

    /** An operator with its operands. Those of {@code case} are pairs of a condition and a result, then any default. */
    record Operation(Operator operator, List<Term> operands) implements Term {
        Operation(Operator operator, Term... operands) {
            this(operator, List.of(operands));
        }

        @Override
        public String toString() {
            StringJoiner text =
                    new StringJoiner(" " + operator + " ", operands.size() == 1 ? "(" + operator + " " : "(", ")");
            for (Term operand : operands) {
                text.add(operand.toString());
            }
            return text.toString();
        }
    }
}
