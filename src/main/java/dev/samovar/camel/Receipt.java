package dev.samovar.camel;

import dev.samovar.problem.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * That a route has handled a file.
 *
 * @param content a digest of the file
 * @param route a digest of the route
 * @param arrival what tells this dropping of the file from the next
 */
record Receipt(String content, String route, String arrival) {
    static Receipt parse(String text) {
        String[] parts = text.split(" ", 3);
        return new Receipt(parts[0], parts[1], parts[2]);
    }

    /** A move keeps a file's other times, so only the time of its last change of status shows that it came back. */
    static String arrivalOf(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Files.getAttribute(file, unix ? "unix:ctime" : "creationTime")
                    .toString();
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }

    /** An edited route takes a file that is dropped again, but not one that still waits for its move to done/. */
    boolean covers(Receipt next) {
        return content.equals(next.content) && (route.equals(next.route) || arrival.equals(next.arrival));
    }

    @Override
    public String toString() {
        return content + " " + route + " " + arrival;
    }
}
