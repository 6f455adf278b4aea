import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;

/** The Java version of halving.rs. */
public final class Halving {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        ArrayList<Integer> cards = new ArrayList<>();
        for (int card = 1; card <= n; card++) {
            cards.add(card);
        }
        System.out.println(lastOf(cards));
    }

    private static int lastOf(ArrayList<Integer> cards) {
        if (cards.size() == 1) {
            return cards.get(0);
        }
        ArrayList<Integer> kept = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            if (i % 2 == 1) {
                kept.add(cards.get(i));
            }
        }
        if (cards.size() % 2 == 1) {
            kept.add(kept.remove(0));
        }
        return lastOf(kept);
    }
}
