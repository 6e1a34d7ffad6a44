package dev.samovar.engine;

import java.util.function.Consumer;

/** The moments between the steps of a commit. Tests stop the process at each, to prove that the next start recovers. */
public final class CrashPoints {
    private static volatile Consumer<String> observer = point -> {};

    private CrashPoints() {}

    public static void observe(Consumer<String> tester) {
        observer = tester;
    }

    public static void pass(String point) {
        observer.accept(point);
    }
}
