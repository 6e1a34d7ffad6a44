package dev.samovar.format;

import dev.samovar.flow.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** A file whose bytes go to the disk while more are written, so that the commit has little left to wait for. */
final class EagerFile extends OutputStream {
    private static final long STRIDE = 16 << 20;

    private final FileChannel file;
    private Future<Boolean> forcing = CompletableFuture.completedFuture(true);
    private long unforced;

    EagerFile(Path path) throws IOException {
        file = FileChannel.open(path, StandardOpenOption.WRITE);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes, start, length); rest.hasRemaining(); ) {
            unforced += file.write(rest);
        }
        if (unforced >= STRIDE && forcing.isDone()) {
            awaitForcing();
            unforced = 0;
            forcing = Workers.start(() -> {
                file.force(false);
                return true;
            });
        }
    }

    /** The system reports a failure to write only once, so none may be passed over. */
    private void awaitForcing() throws IOException {
        try {
            forcing.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the run was interrupted", e);
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            awaitForcing();
        }
    }
}
