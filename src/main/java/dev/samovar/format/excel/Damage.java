package dev.samovar.format.excel;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** A workbook cannot be read on. It is thrown where the file's name is not known, and caught where it is. */
final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean pastLimit;

    /** The reason completes "the workbook is damaged: ". */
    Damage(String reason) {
        this(reason, false);
    }

    private Damage(String reason, boolean pastLimit) {
        super(reason, null, false, false);
        this.pastLimit = pastLimit;
    }

    /** The workbook may be sound, but something in it is too large; the sentence gives the limit. */
    static Damage pastLimit(String sentence) {
        return new Damage(sentence, true);
    }

    /** The damage that an exception from unpacking stands for; any other is the disk's fault. */
    static RuntimeException of(IOException cause) {
        return cause instanceof ZipException || cause instanceof EOFException
                ? new Damage("it cannot be unpacked")
                : Failure.cannot("unpack a workbook", cause);
    }

    /** Does some reading of the file or sheet that messages call by this name. */
    static <T> T naming(String name, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Damage damage) {
            throw damage.in(name);
        }
    }

    Failure in(String name) {
        Place place = new Place(name, 0);
        return pastLimit
                ? new Failure(place, String.valueOf(getMessage()), "")
                : new Failure(
                        place,
                        "the workbook is cut off or damaged: " + getMessage() + ".",
                        "Get a whole copy of it, or open it in Excel and save it again.");
    }
}
