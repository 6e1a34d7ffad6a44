package dev.samovar.format.json;

import dev.samovar.data.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place within a record, such as {@code contact.city}: the columns that its value goes to, and the places below. */
final class Slot {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final int number;
    private final byte[] key;
    private final int keyLength;
    private final List<Slot> members = new ArrayList<>();
    private final List<Slot> elements = new ArrayList<>();
    private @Nullable Slot[] table = new Slot[2];
    private int[] columns = {};
    private boolean valued;

    /** The number is unique within a {@link Shape}; the key is UTF-8. */
    Slot(int number, byte[] key) {
        this.number = number;
        this.key = Arrays.copyOf(key, key.length + Bytes.SLACK);
        this.keyLength = key.length;
    }

    int number() {
        return number;
    }

    String key() {
        return new String(key, 0, keyLength, StandardCharsets.UTF_8);
    }

    /** In the order in which they were added. */
    List<Slot> members() {
        return members;
    }

    /** The places of an array's first elements. */
    List<Slot> elements() {
        return elements;
    }

    int[] columns() {
        return columns;
    }

    void feed(int column) {
        columns = Arrays.copyOf(columns, columns.length + 1);
        columns[columns.length - 1] = column;
    }

    /** Whether some record has a value here that the places below do not hold. */
    boolean isValued() {
        return valued;
    }

    void markValued() {
        valued = true;
    }

    @Nullable
    Slot member(byte[] bytes, int start, int length) {
        for (int at = hash(bytes, start, length); ; at++) {
            Slot member = table[at & (table.length - 1)];
            if (member == null || (member.keyLength == length && Bytes.equal(bytes, start, member.key, 0, length))) {
                return member;
            }
        }
    }

    void add(Slot member) {
        members.add(member);
        if (4 * members.size() > table.length) {
            table = new Slot[4 * table.length];
            members.forEach(this::enter);
        } else {
            enter(member);
        }
    }

    private void enter(Slot member) {
        int at = hash(member.key, 0, member.keyLength);
        while (table[at & (table.length - 1)] != null) {
            at++;
        }
        table[at & (table.length - 1)] = member;
    }

    private static int hash(byte[] bytes, int start, int length) {
        long hash = 0;
        int done = 0;
        for (; length - done > 8; done += 8) {
            hash = Long.rotateLeft((hash ^ Bytes.word(bytes, start + done)) * MIX, 29);
        }
        return (int) (((hash ^ (Bytes.word(bytes, start + done) & Bytes.firstBytes(length - done))) * MIX) >>> 44);
    }
}
