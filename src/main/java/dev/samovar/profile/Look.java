package dev.samovar.profile;

import dev.samovar.data.Bytes;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What a value that is not missing looks like. */
enum Look {
    NUMBER,
    DATE,
    /** Digits that would lose something as a number: {@code 007}, or an 18-digit ID. */
    CODE,
    NULL_SPELLING,
    TEXT;

    /** Spellings that hardly ever mean anything else, even among text. */
    static final Set<String> SURELY_NULL = Set.of("N/A", "n/a", "#N/A", "NULL", "null", "\\N", "(null)", "<null>");

    private static final List<String> NULL_SPELLINGS = List.of(
            "n/a", "#n/a", "null", "\\n", "(null)", "<null>", "na", "n.a.", "nan", "nil", "none", "missing", "unknown",
            "-", "--", "---", "?", "??", ".", "/", "—", "——", "？", "无", "空", "暂无", "未知", "不详", "缺失");

    /** Each spelling as one word, in lower case. */
    private static final long[] NULL_WORDS = nullWords();

    private static long[] nullWords() {
        TextColumn spellings = TextColumn.ofCells(NULL_SPELLINGS);
        return IntStream.range(0, spellings.size())
                .mapToLong(row -> folded(spellings, row))
                .toArray();
    }

    private static long folded(TextColumn text, int row) {
        long word = Bytes.word(text.bytes(), text.start(row));
        long capitals = Bytes.bytesBelow(word, 'Z' + 1) & ~Bytes.bytesBelow(word, 'A');
        return (word | capitals >>> 2) & Bytes.firstBytes(text.length(row));
    }

    /** Of a value that has been {@linkplain dev.samovar.data.Inference#settle settled}. */
    static Look of(TextColumn settled, int row) {
        Type type = settled.typeAt(row);
        if (type.isNumber()) {
            return NUMBER;
        } else if (type.hasDate()) {
            return DATE;
        } else if (settled.length(row) <= Long.BYTES && isNullWord(folded(settled, row))) {
            return NULL_SPELLING;
        }
        return isDigits(settled, row) ? CODE : TEXT;
    }

    private static boolean isNullWord(long word) {
        boolean found = false;
        for (long known : NULL_WORDS) {
            found |= known == word;
        }
        return found;
    }

    private static boolean isDigits(TextColumn text, int row) {
        byte[] bytes = text.bytes();
        int end = text.start(row) + text.length(row);
        int at = text.start(row);
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at == end;
    }
}
