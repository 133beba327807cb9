package dev.writ.domain.finding;

import java.util.BitSet;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** International bank account numbers (ISO 13616): the country's length, and the mod 97 check. */
final class Ibans {
  private static final int MIN_LENGTH = 15;

  /** Each country's code, followed by the length of its IBANs. */
  private static final String REGISTRY =
      """
      AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DJ27
      DK18 DO28 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28
      IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22
      MK19 MN20 MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24
      SC31 SD18 SE24 SI19 SK24 SM27 SO23 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 YE30
      """;

  private static final Map<String, Integer> LENGTHS =
      Pattern.compile("([A-Z]{2})([0-9]{2})")
          .matcher(REGISTRY)
          .results()
          .collect(
              Collectors.toUnmodifiableMap(
                  entry -> entry.group(1), entry -> Integer.valueOf(entry.group(2))));

  private Ibans() {}

  static BitSet locate(String text) {
    var found = new BitSet();
    for (int i = 0; i + MIN_LENGTH <= text.length(); i++) {
      if (Chars.isDigit(text.charAt(i + 2))
          && Chars.isDigit(text.charAt(i + 3))
          && Chars.isLetter(text.charAt(i))
          && Chars.isLetter(text.charAt(i + 1))
          && Chars.startsWord(text, i)) {
        found.set(i, end(text, i));
      }
    }
    return found;
  }

  /** The end of the IBAN that starts here, or {@code start} if none does. */
  private static int end(String text, int start) {
    Integer length = LENGTHS.get(text.substring(start, start + 2).toUpperCase(Locale.ROOT));
    if (length == null) {
      return start;
    }
    // Dashes must start after the first group: one before it means the middle of a UUID.
    boolean dashed = text.charAt(start + 4) == '-' && Chars.at(text, start - 1) != '-';
    int remainder = 0;
    int i = start + 4;
    for (int read = 4; read < length; read++) {
      if (Chars.isSpace(Chars.at(text, i)) || (dashed && Chars.at(text, i) == '-')) {
        i++;
      }
      if (!Chars.isLetterOrDigit(Chars.at(text, i))) {
        return start;
      }
      remainder = append(remainder, text.charAt(i++));
    }
    for (int head = start; head < start + 4; head++) {
      remainder = append(remainder, text.charAt(head));
    }
    return remainder == 1 && !Chars.isLetterOrDigit(Chars.at(text, i)) ? i : start;
  }

  private static int append(int remainder, char c) {
    int value = Character.digit(c, 36);
    return (remainder * (value < 10 ? 10 : 100) + value) % 97;
  }
}
