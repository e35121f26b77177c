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

    /** Whether text fits a pattern in which * is any characters and ? is one. */
    static boolean fits(String pattern, String text) {
        int next = 0;
        int star = -1;
        for (int at = 0, resume = 0; at < text.length(); ) {
            if (next < pattern.length() && pattern.charAt(next) == '*') {
                star = next++;
                resume = at;
            } else if (next < pattern.length()
                    && (pattern.charAt(next) == '?' || pattern.charAt(next) == text.charAt(at))) {
                next++;
                at++;
            } else if (star < 0) return false;
            else {
                next = star + 1;
                at = ++resume;
            }
        }
        return pattern.substring(next).replace("*", "").isEmpty();
    }

    @Override
    public String toString() {
        return open ? stem + "*" : stem;
    }

    boolean matches(String text) {
        return open ? text.startsWith(stem) : text.equals(stem);
    }
}
