package dev.samovar.step.sorting;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import dev.samovar.data.ByteBuilder;

/** Orders Chinese text by its sound. The JDK's collator puts 婷, 怡 and 昊 after 周. For one thread. */
final class Pinyin {
    private static final Collator SHARED = load();

    private final Collator collator = SHARED.cloneAsThawed();
    private final RawCollationKey key = new RawCollationKey();

    private static Collator load() {
        Collator collator = Collator.getInstance(ULocale.forLanguageTag("zh-u-co-pinyin"));
        // Latin letters come before Chinese characters, as they do in Excel.
        collator.setReorderCodes(Collator.ReorderCodes.NONE);
        return collator.freeze();
    }

    /** Adds bytes that compare as the text does. The last, and no other, is zero. */
    void write(String text, ByteBuilder out) {
        collator.getRawCollationKey(text, key);
        out.add(key.bytes, 0, key.size);
    }
}
