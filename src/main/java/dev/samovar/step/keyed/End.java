package dev.samovar.step.keyed;

/** Which of several rows with one key counts. */
public enum End {
    FIRST,
    LAST
}
