import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;

/**
 * Calls a method on the values of standard input, a line for each, and prints its result. Its
 * arguments are the class and the method. Without a method, the first line names the class and then
 * the methods to call, and the second lists their arguments. It uses no lambda, since the first one
 * would double the time to start.
 */
public class JudgeDriver {
  public static void main(String[] words) throws Throwable {
    java.io.PrintStream out = System.out;
    System.setOut(System.err);
    String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
    JudgeEncoder result = new JudgeEncoder();
    try {
      Class<?> owner = Class.forName(words[0]);
      if (words.length > 1) {
        runFunction(owner, words[1], lines, result);
      } else {
        runClass(owner, lines, result);
      }
    } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
      throw withoutDriver(wrapped.getCause());
    }
    out.write(result.json.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    out.flush();
  }

  /** The judge knows this line, and gives no verdict on the solution. */
  static Error refuse(String reason) {
    System.err.println("\njudge: cannot call it: " + reason);
    System.exit(2);
    return new AssertionError();
  }

  private static void runFunction(Class<?> owner, String name, String[] values, JudgeEncoder result)
      throws ReflectiveOperationException {
    Method method = (Method) find(owner.getDeclaredMethods(), name, values.length);
    Object object = Modifier.isStatic(method.getModifiers()) ? null : make(owner, new String[0]);
    Object[] arguments = decode(method, values);
    Object returned = method.invoke(object, arguments);
    // A method that returns nothing has changed its first argument.
    if (method.getReturnType() == void.class) {
      result.write(arguments[0], method.getParameterTypes()[0]);
    } else {
      result.write(returned, method.getReturnType());
    }
  }

  private static void runClass(Class<?> owner, String[] lines, JudgeEncoder result)
      throws ReflectiveOperationException {
    String[] names = (String[]) new JudgeDecoder(lines[0]).read(String[].class);
    String[] lists = new JudgeDecoder(lines[1]).split();
    Object object = make(owner, new JudgeDecoder(lists[0]).split());
    Method[] methods = owner.getDeclaredMethods();
    result.json.append("[null");
    for (int step = 1; step < names.length; ++step) {
      String[] values = new JudgeDecoder(lists[step]).split();
      Method method = (Method) find(methods, names[step], values.length);
      result.json.append(',');
      result.write(method.invoke(object, decode(method, values)), method.getReturnType());
    }
    result.json.append(']');
  }

  private static Object make(Class<?> owner, String[] values) throws ReflectiveOperationException {
    Executable found = find(owner.getDeclaredConstructors(), owner.getName(), values.length);
    return ((Constructor<?>) found).newInstance(decode(found, values));
  }

  /** Of overloads with as many parameters, a public one is meant. */
  private static Executable find(Executable[] all, String name, int count) {
    Executable found = null;
    boolean hasRival = false;
    for (Executable each : all) {
      if (!each.getName().equals(name) || each.getParameterCount() != count) continue;
      if (each.isSynthetic() || (found != null && openness(each) < openness(found))) continue;
      hasRival = found != null && openness(each) == openness(found);
      found = each;
    }
    if (found == null || hasRival) {
      throw refuse((hasRival ? "more than one " : "no ") + name + " takes " + count + " arguments");
    }
    found.setAccessible(true);
    return found;
  }

  private static int openness(Executable member) {
    int modifiers = member.getModifiers();
    return Modifier.isPublic(modifiers) ? 2 : Modifier.isPrivate(modifiers) ? 0 : 1;
  }

  private static Object[] decode(Executable callee, String[] values)
      throws ReflectiveOperationException {
    java.lang.reflect.Type[] types = callee.getGenericParameterTypes();
    Object[] arguments = new Object[values.length];
    for (int i = 0; i < values.length; ++i) {
      arguments[i] = new JudgeDecoder(values[i]).read(types[i]);
    }
    return arguments;
  }

  private static Throwable withoutDriver(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    int end = frames.length;
    while (end > 0
        && (frames[end - 1].getModuleName() != null
            || frames[end - 1].getClassName().equals(JudgeDriver.class.getName()))) {
      --end;
    }
    thrown.setStackTrace(java.util.Arrays.copyOf(frames, end));
    return thrown;
  }
}
