package dev.samovar.expression;

import dev.samovar.data.TextColumn;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the names, literals and symbols of an expression. */
final class Lexer {
    private static final int MOST_EXPONENT_DIGITS = 3;

    private final String text;
    private int start;
    private int at;

    Lexer(String text) {
        this.text = text;
    }

    /** Goes to the next token, if there is one. */
    boolean advance() {
        skipSpaces();
        start = at;
        return at < text.length();
    }

    int start() {
        return start;
    }

    /** Passes over a symbol if it comes next. */
    boolean take(String symbol) {
        skipSpaces();
        boolean found = text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    boolean atName() {
        skipSpaces();
        return Character.isLetter(peek(0)) || peek(0) == '_' || Character.getType(peek(0)) == Character.LETTER_NUMBER;
    }

    /** Whether a keyword comes next; it stays unread. */
    boolean atWord(String word) {
        skipSpaces();
        int from = at;
        boolean found = name().equalsIgnoreCase(word);
        at = from;
        return found;
    }

    String name() {
        int from = at;
        while (Character.isUnicodeIdentifierPart(peek(0)) && peek(0) != 0) {
            at += Character.charCount(peek(0));
        }
        return text.substring(from, at);
    }

    /** Reads text, a number, a quoted name or a parameter if one comes next. */
    @Nullable
    Term literal() {
        skipSpaces();
        int first = peek(0);
        if (first == '\'') {
            return new Term.Value(quoted());
        } else if (first == '"' || first == '`') {
            return new Term.Name(quoted());
        } else if (first == ':' && peek(1) == '"') {
            at++;
            return new Term.Parameter(quoted());
        } else if (first == ':' && peek(1) != 0 && Character.isUnicodeIdentifierPart(peek(1))) {
            at++;
            return new Term.Parameter(name());
        }
        return isDigit(0) || (first == '.' && isDigit(1)) ? number() : null;
    }

    /** A column, unless the word is a constant or begins {@code date '2024-03-01'} or {@code interval 3 day}. */
    Term valueBegunBy(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        skipSpaces();
        return switch (word) {
            case "null" -> new Term.Value(null);
            case "true", "false" -> new Term.Value(word.equals("true"));
            case "date", "time", "timestamp" ->
                peek(0) == '\''
                        ? new Term.Call("cast", new Term.Value(quoted()), new Term.Name(word))
                        : new Term.Name(name);
            case "interval" -> interval(name);
            default -> new Term.Name(name);
        };
    }

    private Term interval(String name) {
        Term amount = literal();
        if (amount == null) {
            return new Term.Name(name);
        }
        if (amount instanceof Term.Value value && value.value() instanceof String both && both.indexOf(' ') > 0) {
            int space = both.indexOf(' ');
            return new Term.Call(
                    "interval", new Term.Value(both.substring(0, space)), new Term.Value(both.substring(space + 1)));
        }
        if (!atName()) {
            throw mistake("an interval has no unit", "Write it like  interval 3 day");
        }
        return new Term.Call("interval", amount, new Term.Value(name()));
    }

    private String quoted() {
        int from = at;
        at = Quoted.end(text, from);
        if (at < 0) {
            throw mistake("a quote is not closed", "A quote within text is written twice:  'it''s'");
        }
        return Quoted.content(text, from, at);
    }

    private Term number() {
        int from = at;
        skipDigits();
        if (peek(0) == '.') {
            at++;
            skipDigits();
        }
        int sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(1 + sign) && !isDigit(1 + sign + MOST_EXPONENT_DIGITS)) {
            at += 1 + sign;
            skipDigits();
        }
        if (Character.isLetter(peek(0)) || peek(0) == '_') {
            name();
            String name = Words.quote(text.substring(from, at));
            throw mistake(name + " is not a number", "A name that begins with a digit goes in double quotes.");
        }
        if (at - from > Decimals.MOST_DIGITS) {
            throw mistake("a number is longer than the limit of 1,000 digits", "");
        }
        BigDecimal number = new BigDecimal(text.substring(from, at));
        boolean integer = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
        return new Term.Value(integer ? (Object) number.longValueExact() : number);
    }

    private int peek(int ahead) {
        return at + ahead < text.length() ? text.codePointAt(at + ahead) : 0;
    }

    private boolean isDigit(int ahead) {
        return peek(ahead) >= '0' && peek(ahead) <= '9';
    }

    private void skipDigits() {
        while (isDigit(0)) {
            at++;
        }
    }

    private void skipSpaces() {
        while (TextColumn.isSpace(peek(0))) {
            at++;
        }
    }

    Mistake unexpected() {
        return unexpectedAt(start);
    }

    Mistake unexpectedAt(int position) {
        if (position >= text.length()) {
            return mistake("it ends too soon", "");
        }
        return mistake(
                Words.quote(text.substring(position)) + " is not expected there", remedyFor(text.charAt(position)));
    }

    private static String remedyFor(char found) {
        return switch (found) {
            case '$' -> "In an expression a parameter is written  :name";
            case '&', '|', '!' -> "Conditions are joined with the words  and, or, not";
            case '^' -> "Write  power(x, y)";
            case '‘', '’', '“', '”' -> "Put text between straight single quotes:  'text'";
            case '（', '）', '，', '＝', '＞', '＜' ->
                "Type brackets, commas and signs in their half-width form. A name that has them goes in double quotes.";
            default ->
                Character.isLetter(found) || found == '.'
                        ? "Text goes in single quotes, and a name with spaces or signs in double quotes."
                        : "";
        };
    }

    Mistake mistake(String fault, String remedy) {
        return new Mistake(
                Place.NOWHERE, "cannot read the expression " + Words.quote(text) + ": " + fault + ".", remedy);
    }
}
