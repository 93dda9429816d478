import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads values of given types from the front of JSON without blanks. */
class JudgeDecoder {
  private final String json;
  private int at = 0;

  JudgeDecoder(String json) {
    this.json = json;
  }

  /** Nodes are known by their class's name, since a solution may define its own. */
  static boolean isNode(Class<?> type) {
    return !type.isArray() && (isTree(type) || type.getName().endsWith("ListNode"));
  }

  static boolean isTree(Class<?> type) {
    return type.getName().endsWith("TreeNode");
  }

  /** The fields that lead from a node to others. */
  static Field[] links(Class<?> node) throws NoSuchFieldException {
    return isTree(node)
        ? new Field[] {field(node, "left"), field(node, "right")}
        : new Field[] {field(node, "next")};
  }

  static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** The items of a list, for a caller that does not know their types yet. */
  String[] split() {
    List<String> items = new ArrayList<>();
    for (take("["); !take("]"); take(",")) items.add(skipValue());
    return items.toArray(new String[0]);
  }

  Object read(Type type) throws ReflectiveOperationException {
    Class<?> raw = rawClass(type);
    if (raw == int[].class) return readInts();
    if (raw.isArray()) {
      List<Object> items =
          readList(
              type,
              type instanceof GenericArrayType
                  ? ((GenericArrayType) type).getGenericComponentType()
                  : raw.getComponentType());
      Object array = Array.newInstance(raw.getComponentType(), items.size());
      for (int i = 0; i < items.size(); ++i) Array.set(array, i, items.get(i));
      return array;
    }
    if (type instanceof ParameterizedType && raw.isAssignableFrom(ArrayList.class)) {
      return readList(type, ((ParameterizedType) type).getActualTypeArguments()[0]);
    }
    if (isNode(raw)) return readNodes(raw);
    if (raw == String.class) return readString(type);
    int start = at;
    try {
      if (raw == int.class || raw == Integer.class) return Integer.valueOf(skipValue());
      if (raw == long.class || raw == Long.class) return Long.valueOf(skipValue());
      if (raw == double.class || raw == Double.class) return Double.valueOf(skipValue());
      if (raw == float.class || raw == Float.class) return Float.valueOf(skipValue());
    } catch (NumberFormatException misfit) {
      throw reject(type, start);
    }
    if (raw == boolean.class || raw == Boolean.class) {
      if (take("true") || take("false")) return json.charAt(start) == 't';
    } else if (raw == char.class || raw == Character.class) {
      String text = readString(type);
      if (text.length() == 1) return text.charAt(0);
    } else {
      throw JudgeDriver.refuse("the judge cannot build the type " + type.getTypeName());
    }
    throw reject(type, start);
  }

  private static Class<?> rawClass(Type type) {
    if (type instanceof ParameterizedType) return rawClass(((ParameterizedType) type).getRawType());
    if (type instanceof GenericArrayType) {
      Class<?> item = rawClass(((GenericArrayType) type).getGenericComponentType());
      return Array.newInstance(item, 0).getClass();
    }
    return type instanceof Class ? (Class<?>) type : Object.class;
  }

  private Error reject(Type type, int start) {
    at = start;
    String value = skipValue();
    return JudgeDriver.refuse(
        "it takes a value of type "
            + rawClass(type).getSimpleName()
            + " where the case has "
            + value.substring(0, Math.min(value.length(), 40)));
  }

  private boolean take(String start) {
    if (!json.startsWith(start, at)) return false;
    at += start.length();
    return true;
  }

  private String skipValue() {
    int start = at;
    if (json.charAt(at) == '[') {
      split();
    } else if (json.charAt(at) == '"') {
      readString(String.class);
    } else {
      while (at < json.length() && json.charAt(at) != ',' && json.charAt(at) != ']') ++at;
    }
    return json.substring(start, at);
  }

  private String readString(Type type) {
    if (!take("\"")) throw reject(type, at);
    StringBuilder text = new StringBuilder();
    for (; !take("\""); ++at) {
      if (take("\\") && take("u")) {
        text.append((char) Integer.parseInt(json.substring(at, at + 4), 16));
        at += 3;
      } else {
        text.append(json.charAt(at));
      }
    }
    return text.toString();
  }

  /** Most large cases are these, and boxing them would take longer than many solutions do. */
  private int[] readInts() {
    if (!take("[")) throw reject(int[].class, at);
    int[] items = new int[4];
    int count = 0;
    for (; json.charAt(at) != ']'; ++count) {
      int start = at;
      while (json.charAt(at) != ',' && json.charAt(at) != ']') ++at;
      if (count == items.length) items = Arrays.copyOf(items, 2 * count);
      try {
        items[count] = Integer.parseInt(json, start, at, 10);
      } catch (NumberFormatException misfit) {
        throw reject(int.class, start);
      }
      if (json.charAt(at) == ',') ++at;
    }
    ++at;
    return Arrays.copyOf(items, count);
  }

  private List<Object> readList(Type type, Type itemType) throws ReflectiveOperationException {
    if (!take("[")) throw reject(type, at);
    List<Object> items = new ArrayList<>();
    for (; !take("]"); take(",")) items.add(read(itemType));
    return items;
  }

  /** Level by level, with null for each missing child of a node. A list is a tree of one link. */
  private Object readNodes(Class<?> type) throws ReflectiveOperationException {
    if (!take("[")) throw reject(type, at);
    Field[] links = links(type);
    Constructor<?> constructor = type.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    List<Object> nodes = new ArrayList<>();
    for (int place = -1; !take("]"); take(","), ++place) {
      if (take("null")) continue;
      if (place >= nodes.size() * links.length) {
        throw JudgeDriver.refuse("a value in the case's tree has no parent");
      }
      Object node = constructor.newInstance(read(int.class));
      if (place >= 0) links[place % links.length].set(nodes.get(place / links.length), node);
      nodes.add(node);
    }
    return nodes.isEmpty() ? null : nodes.get(0);
  }
}
