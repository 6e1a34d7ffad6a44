package dev.samovar.expression;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An expression with a placeholder for each name and value, so that JSqlParser sees nothing but operators. It would
 * refuse names that are keywords in some dialect, such as {@code year} or {@code :where}, and rare Han characters.
 *
 * <p>A word is a name wherever a value is due, and a keyword elsewhere, so a column may even be called {@code end}.
 */
final class Outline {
    private static final int LONGEST = 100_000;
    private static final int DEEPEST = 64;
    private static final String PLACEHOLDER = "v";
    private static final List<String> SYMBOLS =
            List.of("<=", ">=", "<>", "!=", "==", "||", "::", "+", "-", "*", "/", "%", "=", "<", ">", ",");
    private static final Set<String> BEFORE_VALUE =
            Set.of("and", "or", "between", "in", "like", "ilike", "escape", "when", "then", "else");
    private static final Set<String> AFTER_VALUE = Set.of("is", "not", "null", "true", "false", "distinct");

    /** Functions that SQL gives words in place of commas. */
    private static final Set<String> WORDY_CALLS = Set.of("cast", "try_cast", "extract", "substring");

    private static final Set<String> WORDY_COMMAS = Set.of("as", "from", "for");

    private final Lexer lexer;
    private final StringBuilder sql = new StringBuilder();
    private final List<Term> terms = new ArrayList<>();

    /** Where in the text each position of the outline came from. */
    private final NavigableMap<Integer, Integer> sources = new TreeMap<>();

    /** What is open: a function's name, {@code case}, or "(" for a plain bracket. */
    private final Deque<String> open = new ArrayDeque<>();

    private String previous = "";
    private boolean valueDue = true;

    private int negations;

    Outline(String text) {
        lexer = new Lexer(text);
        if (text.length() > LONGEST) {
            throw lexer.mistake(
                    "it is longer than the limit of 100,000 characters", "Keep a long list in a file, and use lookup.");
        }
        while (lexer.advance()) {
            sources.put(sql.length(), lexer.start());
            if (valueDue) {
                readValue();
            } else {
                readOperator();
            }
        }
        sources.put(sql.length(), text.length());
        if (valueDue) {
            throw lexer.mistake(text.isBlank() ? "it is empty" : "a value is missing at its end", "");
        }
        if (!open.isEmpty()) {
            throw lexer.mistake(open.peek().equals("case") ? "a case has no end" : "a bracket is not closed", "");
        }
    }

    String sql() {
        return sql.toString();
    }

    /** What the whole is if it has no operator, and so needs no parser. */
    @Nullable
    Term sole() {
        return sources.size() == 2 ? terms.get(0) : null;
    }

    Term termOf(String placeholder) {
        if (!placeholder.startsWith(PLACEHOLDER)) {
            throw mistake(Words.quote(placeholder) + " is not expected there", "");
        }
        return terms.get(Integer.parseInt(placeholder.substring(PLACEHOLDER.length())));
    }

    /** The mistake of what stands at a position of the outline. */
    Mistake unexpectedAt(int position) {
        Map.Entry<Integer, Integer> source = sources.floorEntry(position);
        return lexer.unexpectedAt(source == null ? 0 : source.getValue());
    }

    Mistake mistake(String fault, String remedy) {
        return lexer.mistake(fault, remedy);
    }

    private void readValue() {
        Term literal = lexer.literal();
        if (literal != null) {
            addValue(literal);
        } else if (lexer.atName()) {
            readName(lexer.name());
        } else if (lexer.take("(")) {
            enter("(", "(");
        } else if (previous.equals("(") && lexer.take(")")) {
            leave(")");
        } else if (previous.equals("(") && lexer.take("*")) {
            addValue(new Term.Star());
        } else if (lexer.take("-")) {
            add("-", true);
        } else if (lexer.take("+")) {
            add("+", true);
        } else {
            throw lexer.unexpected();
        }
    }

    private void readName(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        if (word.equals("case")) {
            enter("case", "case");
        } else if (word.equals("not")
                || (word.equals("when") && previous.equals("case"))
                || (word.equals("distinct") && previous.equals("("))) {
            add(word, true);
        } else if (lexer.take("(")) {
            addValue(new Term.Name(word));
            enter(word, "(");
        } else {
            addValue(lexer.valueBegunBy(name));
        }
    }

    private void readOperator() {
        if (lexer.atName()) {
            readKeyword(lexer.name().toLowerCase(Locale.ROOT));
            return;
        }
        if (!open.isEmpty() && !inCase() && lexer.take(")")) {
            leave(")");
            return;
        }
        for (String symbol : SYMBOLS) {
            if (lexer.take(symbol)) {
                add(symbol.equals("==") ? "=" : symbol, true);
                return;
            }
        }
        throw inCase() && lexer.take(")") ? mistake("a case has no end", "") : lexer.unexpected();
    }

    private void readKeyword(String word) {
        if (BEFORE_VALUE.contains(word) || (word.equals("from") && previous.equals("distinct"))) {
            add(word, true);
        } else if (AFTER_VALUE.contains(word)) {
            add(word, false);
        } else if (word.equals("end") && inCase()) {
            leave(word);
        } else if (WORDY_COMMAS.contains(word) && !open.isEmpty() && WORDY_CALLS.contains(open.peek())) {
            add(",", true);
        } else {
            throw lexer.unexpected();
        }
    }

    private boolean inCase() {
        return "case".equals(open.peek());
    }

    private void enter(String what, String token) {
        open.push(what);

        add(token, true);
    }

    private void leave(String token) {
        open.pop();
        add(token, false);
    }

    private void addValue(Term term) {
        add(PLACEHOLDER + terms.size(), false);
        terms.add(term);
    }

    /**
     * Brackets each part of a {@code case}. JSqlParser would otherwise take a condition there only by backtracking, in
     * time that grows exponentially with nesting.
     */
    private String bracketed(String token) {
        return switch (token) {
            case "case" -> lexer.atWord("when") ? token : "case (";
            case "when", "then", "else" -> !inCase() ? token : (previous.equals("case") ? "" : ") ") + token + " (";
            case "end" -> ") end";
            default -> token;
        };
    }

    private void add(String token, boolean thenValue) {
        negations = token.equals("not") ? negations + 1 : 0;
        if (open.size() + negations > DEEPEST) {
            throw mistake(
                    "it is nested deeper than the limit of " + DEEPEST, "Compute a part of it in a column of its own.");
        }
        sql.append(bracketed(token)).append(' ');
        previous = token;
        valueDue = thenValue;
    }
}
