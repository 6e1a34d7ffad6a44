package dev.samovar.console;

import dev.samovar.engine.Host;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the console listens, and who may use it.
 *
 * @param port null for the usual one, or a free one if that is taken
 * @param hosts the names by which it is reached, other than localhost and what it is bound to
 * @param mostUploadBytes the size of the largest file that can be dropped on the page
 */
public record Access(String bind, @Nullable Integer port, List<String> hosts, String token, long mostUploadBytes) {
    public static final String LOOPBACK = "127.0.0.1";
    public static final int USUAL_PORT = 7266;
    public static final long MOST_UPLOAD_BYTES = 1L << 30;
    public static final String TOKEN_VARIABLE = "SAMOVAR_TOKEN";

    private static final Pattern TOKEN = Pattern.compile("[\\w-]{16,}");

    public Access {
        if (port != null && (port < 0 || port > 65535)) {
            throw new Mistake(Place.NOWHERE, "--port must be from 0 to 65535, not " + port + ".", "");
        }
        if (!TOKEN.matcher(token).matches()) {
            throw new Mistake(
                    Place.NOWHERE,
                    TOKEN_VARIABLE + " must have at least 16 letters, digits, _ or -, and nothing else.",
                    "");
        }
    }

    /** The token that the environment gives, or else a new one. */
    public static String tokenOf(Host host) {
        String given = host.environment().apply(TOKEN_VARIABLE);
        if (given != null) {
            return given;
        }
        byte[] random = new byte[16];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    @Override
    public String toString() {
        return "Access";
    }
}
