package dev.samovar.problem;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A run failed on what it found: in values, bytes, counts, a disk or a server. */
public final class Failure extends Problem {
    private static final long serialVersionUID = 1L;

    private final boolean passing;

    /** The input is at fault, so the same run would fail again. */
    public Failure(Place place, String what, String remedy) {
        this(place.say(withRemedy(what, remedy)), null, false);
    }

    private Failure(String message, @Nullable Throwable cause, boolean passing) {
        super(message, cause);
        this.passing = passing;
    }

    /** The surroundings are at fault (a full disk, a server that is down), so the same run may succeed later. */
    public static Failure passing(Place place, String what, String remedy, @Nullable Throwable cause) {
        return new Failure(place.say(withRemedy(what, remedy)), cause, true);
    }

    /** The file system refused; {@code action} completes "cannot", as in "write data-out/a.csv". */
    public static Failure cannot(String action, IOException cause) {
        return passing(Place.NOWHERE, "cannot " + action + ": " + reasonOf(cause) + ".", "", cause);
    }

    /** What to tell the user about anything that was thrown. */
    public static Problem from(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Problem problem) {
                return problem;
            }
            if (cause instanceof OutOfMemoryError) {
                String what = "the run needs more memory than the limit of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB.";
                return new Failure(withRemedy(what, "Give it more, as in  --memory 4g"), cause, false);
            }
        }
        if (thrown instanceof UncheckedIOException refusal && refusal.getCause() != null) {
            return cannot("go on", refusal.getCause());
        }
        String remedy = "Please report it, with what SAMOVAR_DEBUG=1 prints.";
        return new Failure(withRemedy("Samovar has a fault: " + thrown, remedy), thrown, false);
    }

    private static String reasonOf(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (cause instanceof FileAlreadyExistsException clash) {
            return clash.getFile() + " is in the way";
        }
        String reason = cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }

    /** Whether trying again later, with the same input, may succeed. */
    public boolean isPassing() {
        return passing;
    }

    @Override
    public int exitStatus() {
        return 1;
    }

    /** The cause is left out if the words change, since it may hold the old ones. */
    @Override
    public Failure reworded(UnaryOperator<String> change) {
        String message = change.apply(getMessage());
        return message.equals(getMessage()) ? this : new Failure(message, null, passing);
    }
}
