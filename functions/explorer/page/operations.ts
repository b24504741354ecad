export const RULE = /* GraphQL */ `
  fragment Rule on Rule {
    id status reason confidence
    goals { name value }
    causes { name value }
    contingent { name value }
  }
`;

export const INSTANCE = /* GraphQL */ `
  fragment Instance on Instance {
    id text
    anaphor { utf16Start utf16End }
    antecedent { utf16Start utf16End }
    goals { name value }
    causes { name value }
    node { id }
  }
`;

export const SPAN = /* GraphQL */ `fragment Span on Span { start end utf16Start utf16End text }`;

export const CHANGE = /* GraphQL */ `
  fragment Change on Change { version kind at count import { name offset remaining } }
`;
