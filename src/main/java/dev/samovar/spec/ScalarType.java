package dev.samovar.spec;

import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's types that an option may have. */
public enum ScalarType implements ValueType {
    TEXT("text", String.class),
    INT("a whole number", int.class, Integer.class),
    LONG("a whole number", long.class, Long.class),
    DOUBLE("a number", double.class, Double.class),
    DECIMAL("a number", BigDecimal.class),
    BOOLEAN("true or false", boolean.class, Boolean.class),
    DURATION("a duration such as 500ms, 1s, 5m, 2h or 90d", Duration.class),
    CHARSET("an encoding such as UTF-8 or GBK", Charset.class),
    ZONE("a time zone such as Asia/Shanghai or UTC", ZoneId.class);

    /** Beyond this, an exponent makes a number that takes minutes to write out. */
    private static final int LARGEST_SCALE = 1000;

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Class<?>> classes;

    ScalarType(String description, Class<?>... classes) {
        this.description = description;
        this.classes = List.of(classes);
    }

    static @Nullable ScalarType find(Class<?> type) {
        for (ScalarType scalar : values()) {
            if (scalar.classes.contains(type)) {
                return scalar;
            }
        }
        return null;
    }

    @Override
    public String description() {
        return description;
    }

    /** The value, or null if the text is not one of this type. */
    @Nullable
    Object parse(String text) {
        String bare = text.strip();
        try {
            return switch (this) {
                case TEXT -> text;
                case INT -> Integer.valueOf(bare);
                case LONG -> Long.valueOf(bare);
                case DOUBLE -> finite(decimal(bare).doubleValue());
                case DECIMAL -> decimal(bare);
                case BOOLEAN -> truth(bare);
                case DURATION -> duration(bare);
                case CHARSET -> Charset.forName(bare);
                case ZONE -> ZoneId.of(bare);
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return null;
        }
    }

    /** What to do about a text that {@link #parse} refused; may be empty. */
    String remedy(String text) {
        if ((this == INT || this == LONG) && text.matches("\\d+")) {
            return "The limit is " + Words.number(this == INT ? Integer.MAX_VALUE : Long.MAX_VALUE) + ".";
        }
        if (this == ZONE) {
            return Words.didYouMean(text, new TreeSet<>(ZoneId.getAvailableZoneIds()));
        }
        return "";
    }

    private static BigDecimal decimal(String text) {
        BigDecimal number = new BigDecimal(text);
        if (Math.abs((long) number.scale()) > LARGEST_SCALE) {
            throw new NumberFormatException(text);
        }
        return number;
    }

    private static @Nullable Double finite(double number) {
        return Double.isFinite(number) ? number : null;
    }

    private static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> null;
        };
    }

    private static @Nullable Duration duration(String text) {
        int digits = 0;
        while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
            digits++;
        }
        long count = Long.parseLong(text.substring(0, digits));
        long unitMillis = switch (text.substring(digits).strip()) {
            case "ms" -> 1;
            case "s" -> 1000;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            case "d" -> 86_400_000;
            default -> 0;
        };
        return unitMillis == 0 && !text.equals("0") ? null : Duration.ofMillis(Math.multiplyExact(count, unitMillis));
    }
}
