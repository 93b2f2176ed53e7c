/** Generic AST traversal, for passes that treat most node kinds alike. */

import type { Expression, Statement } from "./ast.ts";

export type AstNode = Expression | Statement;

/** Visits the child expressions and statements of `node` in source order. Skips types. */
export function forEachChild(node: AstNode, visit: (child: AstNode) => void): void {
  switch (node.kind) {
    case "call":
      for (const argument of node.args) visit(argument);
      break;
    case "member":
      visit(node.base);
      break;
    case "index":
      visit(node.base);
      visit(node.index);
      break;
    case "unary":
      visit(node.operand);
      break;
    case "binary":
      visit(node.left);
      visit(node.right);
      break;
    case "block":
      for (const statement of node.statements) visit(statement);
      break;
    case "const":
    case "override":
    case "let":
    case "var":
      if (node.initializer) visit(node.initializer);
      break;
    case "assignment":
      if (node.target) visit(node.target);
      visit(node.value);
      break;
    case "increment":
      visit(node.target);
      break;
    case "call-statement":
      visit(node.call);
      break;
    case "if":
      visit(node.condition);
      visit(node.consequent);
      if (node.alternate) visit(node.alternate);
      break;
    case "switch":
      visit(node.selector);
      for (const { selectors, body } of node.clauses) {
        for (const selector of selectors) if (selector !== "default") visit(selector);
        visit(body);
      }
      break;
    case "loop":
      visit(node.body);
      if (node.continuing) visit(node.continuing);
      break;
    case "for":
      if (node.initializer) visit(node.initializer);
      if (node.condition) visit(node.condition);
      if (node.update) visit(node.update);
      visit(node.body);
      break;
    case "while":
      visit(node.condition);
      visit(node.body);
      break;
    case "return":
      if (node.value) visit(node.value);
      break;
    case "break-if":
    case "const-assert":
      visit(node.condition);
      break;
  }
}

/** Visits `node` and all its descendants in pre-order. */
export function walkAst(node: AstNode, visit: (node: AstNode) => void): void {
  const visitSubtree = (current: AstNode): void => {
    visit(current);
    forEachChild(current, visitSubtree);
  };
  visitSubtree(node);
}
