package dev.samovar.kettle;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** Kettle's {@code Encrypted} passwords, which are only disguised: the key is the same in every installation. */
public final class Passwords {
    private static final String PREFIX = "Encrypted ";
    private static final BigInteger KEY = new BigInteger("0933910847463829827159347601486730416058");

    private Passwords() {}

    static boolean isEncrypted(String written) {
        return written.startsWith(PREFIX);
    }

    /** The password itself, whether or not it is disguised. */
    public static String reveal(String written) {
        if (!isEncrypted(written)) {
            return written;
        }
        String digits = written.substring(PREFIX.length()).strip();
        if (!digits.matches("-?\\p{XDigit}{1,4000}")) {
            return "";
        }
        BigInteger number = new BigInteger(digits, 16).xor(KEY);
        return number.signum() == 0 ? "" : new String(number.toByteArray(), StandardCharsets.UTF_8);
    }
}
