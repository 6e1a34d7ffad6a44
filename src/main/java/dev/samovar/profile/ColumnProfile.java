package dev.samovar.profile;

import dev.samovar.data.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one column holds.
 *
 * @param type the column's own, or for text, what most of its values are
 * @param missing the values that are null, empty or blank
 * @param distinct of the values that are not missing, as they are written
 * @param exact false if there were too many different values to keep: then {@code distinct} is an estimate, and the
 *     commonest are of those that came first
 * @param least null if there are no values; text is compared by code point
 * @param histogram of numbers or dates, without the outliers; of a long column, it and the quartiles come from a sample
 * @param outliers numbers that lie more than 1.5 interquartile ranges beyond a quartile
 * @param strays values that do not fit the type, other than spellings of null
 * @param nullSpellings values such as {@code N/A}
 * @param padded how many values have spaces around them
 * @param respelt how many numbers or dates are not spelt as Samovar writes them
 * @param variants text that differs from a commoner value only in letter case, with that value
 * @param numbersAsText whether it holds numbers that were stored as text, as workbooks often do
 * @param ambiguousDates whether it is text only because nothing proves how its dates are to be read
 */
public record ColumnProfile(
        String name,
        Type type,
        long missing,
        long distinct,
        boolean exact,
        @Nullable String least,
        @Nullable String greatest,
        List<Count> commonest,
        List<Bin> histogram,
        @Nullable Outliers outliers,
        Finding strays,
        Finding nullSpellings,
        long padded,
        long respelt,
        Map<String, String> variants,
        boolean numbersAsText,
        boolean ambiguousDates) {
    /** A value, and how many rows have it. */
    public record Count(String value, long count) {}

    /** How many values lie from one end up to the other, both included. */
    public record Bin(String from, String to, long count) {}

    /** How many values are of some sort, and the commonest of them. */
    public record Finding(long count, List<Count> values) {
        static final Finding NONE = new Finding(0, List.of());
    }

    /** The numbers outside of the range from {@code low} to {@code high}, and the farthest of them. */
    public record Outliers(long count, String low, String high, List<String> examples) {}

    /** The steps that would clean this column, in the order in which they should run. */
    public List<Fix> fixes() {
        return Fixes.forColumn(this);
    }
}
