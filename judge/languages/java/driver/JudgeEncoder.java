import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes values as JSON. */
class JudgeEncoder {
  final StringBuilder json = new StringBuilder();
  private int nodes = 0;

  /** The declared type tells an empty tree from null. */
  void write(Object value, Class<?> declared) throws ReflectiveOperationException {
    if (value == null) {
      json.append(JudgeDecoder.isNode(declared) ? "[]" : "null");
    } else if (value instanceof Number || value instanceof Boolean) {
      json.append(value);
    } else if (value instanceof CharSequence || value instanceof Character) {
      String text = value.toString().replace("\\", "\\\\");
      json.append('"').append(text.replace("\"", "\\\"").replace("\n", "\\n")).append('"');
    } else if (value instanceof int[]) {
      json.append(Arrays.toString((int[]) value).replace(" ", ""));
    } else if (value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); ++i) items.add(Array.get(value, i));
      writeList(items, value.getClass().getComponentType());
    } else if (value instanceof Iterable) {
      writeList((Iterable<?>) value, Object.class);
    } else if (value instanceof Map.Entry) {
      Map.Entry<?, ?> pair = (Map.Entry<?, ?>) value;
      writeList(Arrays.asList(pair.getKey(), pair.getValue()), Object.class);
    } else if (JudgeDecoder.isNode(value.getClass())) {
      writeList(levelOrder(value), Object.class);
    } else {
      throw JudgeDriver.refuse("the judge cannot read the type " + value.getClass().getName());
    }
  }

  private void writeList(Iterable<?> items, Class<?> declared) throws ReflectiveOperationException {
    String separator = "";
    json.append('[');
    for (Object item : items) {
      json.append(separator);
      write(item, declared);
      separator = ",";
    }
    json.append(']');
  }

  private List<Object> levelOrder(Object root) throws ReflectiveOperationException {
    Field[] links = JudgeDecoder.links(root.getClass());
    Field value = JudgeDecoder.field(root.getClass(), "val");
    List<Object> order = new ArrayList<>();
    order.add(root);
    for (int at = 0; at < order.size(); ++at) {
      Object node = order.get(at);
      if (node == null) continue;
      if (++nodes > 2_000_000) {
        System.err.println("the result has over 2,000,000 nodes; do they form a cycle?");
        System.exit(1);
      }
      order.set(at, value.get(node));
      for (Field link : links) order.add(link.get(node));
    }
    while (order.get(order.size() - 1) == null) order.remove(order.size() - 1);
    return order;
  }
}
