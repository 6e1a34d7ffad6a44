package dev.samovar.job.alert;

import java.time.Instant;

/** Somewhere that alerts go. Equal channels are the same place; {@code toString} shows no secret. */
public interface Channel {
    /** Throws a Failure, which is passing if another try may work. */
    void send(Alert alert, Instant now);

    /** Tells this place from others, and is a secret itself. */
    String address();

    /** Whether people read it, so that a burst of alerts is better as one message. */
    boolean merges();
}
