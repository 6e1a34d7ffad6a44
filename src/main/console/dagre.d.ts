/** As much of dagre as the graph uses. This is its build that holds its own dependencies. */
declare module "dagre/dist/dagre.js" {
  export interface Point {
    x: number;
    y: number;
  }

  export interface Size {
    width: number;
    height: number;
  }

  export namespace graphlib {
    class Graph {
      constructor(options: { multigraph: boolean });
      setGraph(options: Record<string, string | number>): this;
      setNode(id: string, size: Size): this;
      setEdge(from: string, to: string, label: Size & { labelpos: "c"; weight: number }, name: string): this;
      graph(): Size;
      node(id: string): Point;
      edge(from: string, to: string, name: string): Point;
    }
  }

  export function layout(graph: graphlib.Graph): void;
}

declare module "*.css";
