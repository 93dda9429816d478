/** In place of JavaFX's class of this name, which sites import and the JDK lacks. */
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
  private static final long serialVersionUID = 1;

  public Pair(K key, V value) {
    super(key, value);
  }
}
