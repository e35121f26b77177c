package dev.waybill.admin;

/** A name or a value that may end in an asterisk, which stands for any ending. */
record Generic(String stem, boolean open) {
    static final Generic ANY = new Generic("", true);

    static Generic of(Word word) throws Mistake {
        String text = word.text().stripTrailing();
        int star = text.indexOf('*');
        if (star >= 0 && star < text.length() - 1) throw word.mistake("an asterisk may stand only at the end");
        return star < 0 ? new Generic(text, false) : new Generic(text.substring(0, star), true);
    }

    /** Whether text fits a pattern whose asterisks, anywhere, stand for any characters. */
    static boolean fits(String pattern, String text) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1) return pattern.equals(text);
        int at = text.startsWith(parts[0]) ? parts[0].length() : -1;
        for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
            at = text.indexOf(parts[i], at);
            if (at >= 0) at += parts[i].length();
        }
        return at >= 0 && text.substring(at).endsWith(parts[parts.length - 1]);
    }

    @Override
    public String toString() {
        return open ? stem + "*" : stem;
    }

    boolean matches(String text) {
        return open ? text.startsWith(stem) : text.equals(stem);
    }
}
