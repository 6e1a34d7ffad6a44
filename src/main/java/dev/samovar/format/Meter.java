package dev.samovar.format;

import dev.samovar.flow.Run;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Reports how far one file has been read. A file that is read twice counts once. */
final class Meter {
    private final Run run;
    private final AtomicLong furthest = new AtomicLong();

    Meter(long size, Run run) {
        this.run = run;
        run.progress(size, 0);
    }

    void reach(long position) {
        run.progress(0, Math.max(0, position - furthest.getAndAccumulate(position, Math::max)));
    }

    InputStream counting(InputStream bytes) {
        return new FilterInputStream(bytes) {
            private long position;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                position += Math.max(0, count);
                reach(position);
                return count;
            }
        };
    }
}
